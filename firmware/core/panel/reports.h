/* A host that has asked is told of each press of a peg's button. */
#pragma once

#include "buttons.h"

void reports_start(void);
void reports_stop(void);
void reports_note(button_events buttons);
/* Send the last report again, in case it was lost. */
void reports_repeat(void);
/* Call this only while the session is quiet. It is true if it began a line. */
bool reports_send(void);
