// The request's fields as lines of a command's --help.
#pragma once

// `usage` is a flat name and what it takes, such as "camera.fov N". `otherwise` may be NULL.
typedef void HelpLine(const char *usage, const char *help, const char *otherwise);
void help_each_field(HelpLine *line);
