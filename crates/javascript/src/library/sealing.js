// Takes away every means of running a text as code. Such code would lack the checks that a script is rewritten to make,
// and the text could come from a variable. QuickJS compiles only in `eval` and in the four constructors of functions.
"use strict";
(message) => {
  const refuse = function Function() { throw new EvalError(message); };
  refuse.prototype = Function.prototype;
  for (const sample of [refuse, function* () {}, async function () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(sample), "constructor", { value: refuse });
  }
  globalThis.Function = globalThis.eval = refuse;
  // It would be handed the functions on the stack, and so the built-ins that guards stand in front of.
  delete Error.prepareStackTrace;
}
