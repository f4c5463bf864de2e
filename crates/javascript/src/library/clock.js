// `Date` on the engine's clock.
"use strict";
({ now }) => {
  const RealDate = Date;
  const EngineDate = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (_, parts, kind) => Reflect.construct(RealDate, parts.length ? parts : [now()], kind),
    get: (_, name) => (name === "now" ? now : RealDate[name]),
  });
  return [[globalThis, { Date: EngineDate }]];
};
