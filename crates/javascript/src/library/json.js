// Spin's and Jackson's methods on JSON. A leaf is a plain value that answers them too.
"use strict";
({ library, jsonArrayPrototype, jsonObjectPrototype }) => {
  const { Array, JSON, Number, Object, String } = globalThis;
  const mark = (_, part) =>
    typeof part === "object" && part !== null
      ? Object.setPrototypeOf(part, Array.isArray(part) ? jsonArrayPrototype : jsonObjectPrototype)
      : part;
  const copy = (value) => JSON.parse(JSON.stringify(value ?? null), mark);
  const plain = (node) => (node === nullNode ? null : node);
  const nodeOf = (value) => value ?? nullNode;

  const node = {
    asBoolean() { return this === true || this === "true"; },
    asDouble() { return Number(this) || 0; },
    asInt() { return Math.trunc(this.asDouble()); },
    asLong() { return this.asInt(); },
    asText() { return String(this); },
    boolValue() { return plain(this); },
    isArray() { return Array.isArray(this); },
    isBoolean() { return typeof this === "boolean"; },
    isNull() { return this === nullNode; },
    isNumber() { return typeof this === "number"; },
    isObject() { return !this.isValue() && !this.isArray(); },
    isString() { return typeof this === "string"; },
    isValue() { return typeof this !== "object" || this === nullNode; },
    numberValue() { return plain(this); },
    stringValue() { return plain(this); },
    textValue() { return plain(this); },
    value() { return plain(this); },
  };
  const nullNode = Object.create({ ...node, valueOf: () => null, toJSON: () => null, toString: () => "null" });

  const container = {
    has(key) { return Object.hasOwn(this, key); },
    path(key) { return nodeOf(Object.hasOwn(this, key) ? this[key] : null); },
  };
  const object = {
    ...node,
    ...container,
    deleteProp(name) {
      delete this[name];
      return this;
    },
    fieldNames() { return Object.keys(this); },
    hasProp: container.has,
    prop(name, value) {
      if (arguments.length > 1) return Object.assign(this, { [name]: copy(value) });
      if (Object.hasOwn(this, name)) return nodeOf(this[name]);
      throw new Error(`the JSON object has no property "${name}"`);
    },
  };
  const array = {
    ...node,
    ...container,
    append(item) {
      this.push(copy(item));
      return this;
    },
    elements() { return Array.from(this, nodeOf); },
  };
  const S = (source) => nodeOf(typeof source === "string" ? JSON.parse(source, mark) : copy(source));

  return [
    [library, { S }],
    [jsonObjectPrototype, object],
    [jsonArrayPrototype, array],
    ...[String, Number, Boolean].map((kind) => [kind.prototype, node]),
  ];
};
