import { api } from '@/api'
import { toastError } from './feedback'

/** Hands a file to the browser to save. It is never shown as a page, whatever its type. */
export function saveFile(name: string, content: BlobPart) {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

export const saveAttachment = ({ id, name }: { id: string; name: string }) =>
  api
    .get('/attachments/{attachment}', { params: { path: { attachment: id } }, parseAs: 'blob' })
    .then((content) => saveFile(name, content), toastError)
