/** Those whose id or name has this text, in any case. */
export const matching = <T extends { id: string; name?: string | null }>(all: T[], text: string) =>
  all.filter(({ id, name }) => `${id} ${name ?? ''}`.toLowerCase().includes(text.toLowerCase()))

/** Between a picker's list and a field that holds one id or none. */
export const listOf = (id: string | null | undefined) => (id ? [id] : [])
