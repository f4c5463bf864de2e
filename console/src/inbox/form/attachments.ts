import { api } from '@/api'

/** A file as the API takes it. */
export async function enclose(file: File) {
  const url = await new Promise<string>((done, failed) => {
    const reader = new FileReader()
    reader.onload = () => done(reader.result as string)
    reader.onerror = () => failed(reader.error)
    reader.readAsDataURL(file)
  })
  return { name: file.name, media_type: file.type || undefined, content: url.slice(url.lastIndexOf(',') + 1) }
}

/** Takes each file off the list once it is stored, so that trying again sends only the rest. */
export async function attachAll(instance: string, files: File[]) {
  for (const file of [...files]) {
    await api.post('/instances/{instance}/attachments', { params: { path: { instance } }, body: await enclose(file) })
    files.shift()
  }
}
