// Random numbers from the engine. QuickJS seeds its own by the clock, so two runs could draw the same.
"use strict";
({ random }) => [[Math, { random }]];
