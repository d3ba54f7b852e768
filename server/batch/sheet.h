// The contact sheet: one HTML file that needs only the pictures beside it.
#pragma once

#include "server/batch/plan.h"

void sheet_begin(const Plan *plan, Buffer *out);
// Tiles go in order of this, from 0: failures, differences, warnings, the rest, and files with nothing to draw.
enum { SHEET_RANKS = 5 };
int sheet_rank(const Task *task);
void sheet_add_tile(const Plan *plan, const Task *task, Buffer *out);
#define SHEET_TAIL "</main>\n"

// For HTML and XML alike.
void markup_append(Buffer *out, const char *text);
