// `Date` on the engine's clock and in its zone.
"use strict";
({ now, toWall, fromWall }) => {
  const RealDate = Date;
  const { getTime, setTime } = RealDate.prototype;
  // A date whose fields in UTC are those that a clock in the engine's zone shows.
  const wall = (date) => new RealDate(toWall(getTime.call(date)));
  const local = { getTimezoneOffset() { return (getTime.call(this) - wall(this)) / 60000; } };
  for (const field of ["FullYear", "Month", "Date", "Day", "Hours", "Minutes", "Seconds"]) {
    local[`get${field}`] = function () { return wall(this)[`getUTC${field}`](); };
    if (field === "Day") continue;
    local[`set${field}`] = function (...parts) {
      return setTime.call(this, fromWall(wall(this)[`setUTC${field}`](...parts)));
    };
  }

  const zoneless = /^\d{4}[-/]\d\d?[-/]\d\d?[T ][\d:.]+$|^\d{4}\/\d\d?\/\d\d?$/;
  const parse = (text) =>
    zoneless.test(text) ? fromWall(RealDate.parse(text + (text.includes("T") ? "Z" : " UTC"))) : RealDate.parse(text);
  const timeOf = (parts) => {
    if (parts.length > 1) return fromWall(RealDate.UTC(...parts));
    return parts.length === 0 ? now() : typeof parts[0] === "string" ? parse(parts[0]) : parts[0];
  };
  const EngineDate = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (_, parts, kind) => Reflect.construct(RealDate, [timeOf(parts)], kind),
    get: (_, name) => (name === "now" ? now : name === "parse" ? parse : RealDate[name]),
  });
  return [[globalThis, { Date: EngineDate }], [RealDate.prototype, local]];
};
