// /v1/effects and /v1/inspect: JSON that the drawing process makes.
#include "api/inspect/inspect.h"
#include "renderer/assets/effects.h"
#include "server/serve/routes.h"

static void reply(Visit *visit) {
    if (visit->error.kind) return exchange_fail(visit->exchange, 0, &visit->error);
    exchange_reply_text(visit->exchange, 200, "application/json", visit->answer);
    visit->answer = NULL;
}

static void ask(Visit *visit, StreamSettings settings) {
    if (visit_fits_queue(visit)) visit_ask(visit, &settings, reply);
}

void handle_effects(Visit *visit) { ask(visit, (StreamSettings){.task = TASK_EFFECTS}); }
void handle_inspect(Visit *visit) { ask(visit, (StreamSettings){.task = TASK_INSPECT, .request = visit->request}); }

void handle_effect(Visit *visit) {
    if (effect_shader(visit->parameter))
        return ask(visit, (StreamSettings){.task = TASK_EFFECTS, .effect = visit->parameter});
    inspect_effect(visit->parameter, &visit->error); // It fails at once, and suggests the nearest name.
    exchange_fail(visit->exchange, 404, &visit->error);
}
