const DECLARATION = /^<\?xml[^>]*\?>/

/** The text of an XML file, by its byte-order mark or else its declaration, which is dropped. */
export function decode(bytes: Uint8Array) {
  const start = String.fromCharCode(...bytes.subarray(0, 200))
  const declared = /encoding\s*=\s*["']([^"']+)/.exec(DECLARATION.exec(start)?.[0] ?? '')?.[1]
  const wide = /^(\xff\xfe|<\0)/.test(start) ? 'utf-16le' : /^(\xfe\xff|\0<)/.test(start) ? 'utf-16be' : undefined
  // A declaration that could be read in single bytes is not in UTF-16, whatever it says.
  const narrow = /^utf-?16/i.test(declared ?? '') ? undefined : declared
  return new TextDecoder(wide ?? narrow, { fatal: true }).decode(bytes).replace(DECLARATION, '')
}
