// Attributes in square brackets. Those that are only hints to a compiler are passed over.
#include "renderer/compiler/hlsl/parser.h"

#include <strings.h>

typedef struct AttributeChoice {
    const char *text;
    int value;
} AttributeChoice;

static const AttributeChoice DOMAINS[] = {
    {"tri", DOMAIN_TRIANGLE}, {"quad", DOMAIN_QUAD}, {"isoline", DOMAIN_ISOLINE}, {}};
// Graphics cards divide `pow2` as they do `integer`.
static const AttributeChoice PARTITIONINGS[] = {{"integer", PARTITION_INTEGER},
                                                {"pow2", PARTITION_INTEGER},
                                                {"fractional_odd", PARTITION_ODD},
                                                {"fractional_even", PARTITION_EVEN},
                                                {}};
static const AttributeChoice TOPOLOGIES[] = {{"triangle_cw", TOPOLOGY_CLOCKWISE},
                                             {"triangle_ccw", TOPOLOGY_COUNTER_CLOCKWISE},
                                             {"line", TOPOLOGY_LINE},
                                             {"point", TOPOLOGY_POINT},
                                             {}};

static const char *parse_text(HlslParser *parser) {
    parser_expect(parser, TOKEN_OPEN_PARENTHESIS);
    if (parser->at->kind != TOKEN_STRING || parser->at->name->length < 2) parser_expected(parser, "a string");
    const Name *quoted = parser->at->name;
    return arena_copy(parser->arena, quoted->text + 1, quoted->length - 2);
}

static int parse_choice(HlslParser *parser, const char *what, const AttributeChoice *choices) {
    const char *text = parse_text(parser);
    for (; choices->text; choices++)
        if (!strcasecmp(text, choices->text)) return choices->value;
    fail_at(parser->unit->failure, parser->at->position, "unknown %s '%s'", what, text);
}

static void parse_attribute(HlslParser *parser, const char *name, Specifier *specifier) {
    EntryAttributes *entry = &specifier->attributes;
    if (!strcasecmp(name, "maxvertexcount")) {
        entry->max_vertex_count = parse_count(parser, TOKEN_OR, "maxvertexcount", 1024);
    } else if (!strcasecmp(name, "instance")) {
        entry->instances = parse_count(parser, TOKEN_OR, "instance", 32);
    } else if (!strcasecmp(name, "outputcontrolpoints")) {
        entry->control_points = parse_count(parser, TOKEN_OR, "outputcontrolpoints", MOST_CONTROL_POINTS);
    } else if (!strcasecmp(name, "domain")) {
        entry->patch.domain = parse_choice(parser, "domain", DOMAINS);
        entry->has_domain = true;
    } else if (!strcasecmp(name, "partitioning")) {
        entry->patch.partitioning = parse_choice(parser, "partitioning", PARTITIONINGS);
    } else if (!strcasecmp(name, "outputtopology")) {
        entry->patch.topology = parse_choice(parser, "topology", TOPOLOGIES);
    } else if (!strcasecmp(name, "patchconstantfunc")) {
        entry->patch_function = parse_text(parser);
    } else if (!strcasecmp(name, "maxtessfactor")) {
        entry->max_factor = parse_assignment(parser);
    } else if (!strcasecmp(name, "unroll") && parser->at->kind == TOKEN_OPEN_PARENTHESIS &&
               parser->at[1].kind != TOKEN_CLOSE_PARENTHESIS) {
        specifier->unroll = parse_assignment(parser);
    }
}

void parse_attributes(HlslParser *parser, Specifier *specifier) {
    while (parser->at->kind == TOKEN_OPEN_BRACKET) {
        const Token *start = parser->at++;
        if (parser->at->kind == TOKEN_NAME) parse_attribute(parser, parser->at++->name->text, specifier);
        parser->at = start;
        parser_skip_group(parser);
    }
}
