/** Where the server is mounted, with a final slash. */
export const ROOT = new URL('.', location.href)
