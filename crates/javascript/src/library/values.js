// Java's methods on strings, numbers, dates and exceptions.
"use strict";
({ same }) => {
  const { RegExp, String } = globalThis;
  const ordered = {
    compareTo(other) { return this < other ? -1 : this > other ? 1 : 0; },
  };
  const anything = {
    equals(other) { return same(this, other); },
    $length() { return typeof this.length === "function" ? this.length() : this.length; },
  };
  const string = {
    ...ordered,
    contains(part) { return this.includes(part); },
    equalsIgnoreCase(other) { return typeof other === "string" && this.toLowerCase() === other.toLowerCase(); },
    isBlank() { return this.trim() === ""; },
    isEmpty() { return this === ""; },
    matches(pattern) { return new RegExp(`^(?:${pattern})$`).test(this); },
    // Java takes a string here for a pattern, and so do the scripts written for it.
    replaceAll(pattern, replacement) {
      return this.replace(new RegExp(pattern, (pattern.flags ?? "").replace("g", "") + "g"), replacement);
    },
    replaceFirst(pattern, replacement) { return this.replace(new RegExp(pattern), replacement); },
  };
  const number = {
    ...ordered,
    doubleValue() { return this; },
    intValue() { return Math.trunc(this); },
    longValue() { return Math.trunc(this); },
  };
  const date = {
    ...ordered,
    after(other) { return this > other; },
    before(other) { return this < other; },
  };
  const error = {
    getErrorCode() { return this.errorCode; },
    getMessage() { return this.message; },
  };
  return [
    [Object.prototype, anything],
    [String.prototype, string],
    [Number.prototype, number],
    [Boolean.prototype, { booleanValue() { return this; } }],
    [Date.prototype, date],
    [Error.prototype, error],
  ];
};
