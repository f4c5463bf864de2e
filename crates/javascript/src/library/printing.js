// Printed lines go to the engine's log.
"use strict";
({ library, print }) => [
  [library, { print, println: print, console: { log: print, debug: print, info: print, warn: print, error: print } }],
];
