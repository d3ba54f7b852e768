// /v1/effects and /v1/inspect: JSON that takes a blocking call to make.
#include "api/inspect/inspect.h"
#include "renderer/assets/effects.h"
#include "server/serve/routes.h"

static void reply(Visit *visit) {
    exchange_reply_json(visit->exchange, 200, visit->result);
    visit->result = NULL;
}

static void list_effects(Visit *visit) { visit->result = inspect_effects(&visit->error); }
static void describe_effect(Visit *visit) { visit->result = inspect_effect(visit->parameter, &visit->error); }
static void describe_request(Visit *visit) {
    visit->result = inspect_request_until(visit->request, &visit->cancel, &visit->error);
}

void handle_effects(Visit *visit) { visit_block(visit, list_effects, reply); }
void handle_inspect(Visit *visit) { visit_block(visit, describe_request, reply); }

void handle_effect(Visit *visit) {
    if (effect_shader(visit->parameter)) {
        visit_block(visit, describe_effect, reply);
    } else {
        describe_effect(visit); // It fails at once, and suggests the nearest name.
        exchange_fail(visit->exchange, 404, &visit->error);
    }
}
