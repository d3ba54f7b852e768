// The service's OpenAPI 3.1 document: routes.json, and the request's schemas as api/request/fields.h gives them.
#pragma once

// For the caller to free with cJSON_free. NULL when memory runs out.
char *openapi_text(void);
