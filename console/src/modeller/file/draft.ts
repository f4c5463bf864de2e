// What the modeller works on, and where it comes from.

import { shallowRef } from 'vue'
import { api, upload, type Schemas } from '@/api'
import { decode } from './encoding'

export interface Draft {
  name: string
  xml: string
  /** Policies and forms, which are checked and deployed with it. */
  companions: File[]
  dialect?: Schemas['Dialect']
  tenant?: string
  category?: string
}

/** The files that were last picked, on their way to the editor. */
export const picked = shallowRef<File[]>([])

const isModel = (name: string) => /\.(bpmn2?|xml|snaker|par)$/i.test(name)

/** The server adds the shapes that a file lacks, and refuses what is not BPMN. */
export async function fromFiles(files: File[]): Promise<Draft> {
  const model = files.find((file) => isModel(file.name)) ?? files[0]!
  const laidOut = await api.post('/layouts', { ...upload([model]), parseAs: 'arrayBuffer' })
  return { name: model.name, xml: decode(new Uint8Array(laidOut)), companions: files.filter((file) => file !== model) }
}

export async function fromDefinition(definition: string): Promise<Draft> {
  const found = await api.get('/definitions/{definition}', { params: { path: { definition } } })
  const { deployment, resource, dialect, tenant } = found
  const params = { path: { deployment } }
  const [{ items }, { category }] = await Promise.all([
    api.get('/deployments/{deployment}/files', { params }),
    api.get('/deployments/{deployment}', { params }),
  ])
  const download = async (file: string) => {
    const path = { deployment, file }
    return new File(
      [await api.get('/deployments/{deployment}/files/{file}', { params: { path }, parseAs: 'blob' })],
      file,
    )
  }
  const files = await Promise.all([resource, ...items.filter((name) => !isModel(name))].map(download))
  return { ...(await fromFiles(files)), dialect, tenant: tenant ?? undefined, category: category ?? undefined }
}

export function blank(name: string): Draft {
  const key = `process_${Date.now().toString(36)}`
  const xml = `<?xml version="1.0" encoding="UTF-8"?>
<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:flowable="http://flowable.org/bpmn"
  xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"
  id="definitions" targetNamespace="urn:agendum:processes">
  <process id="${key}" name="${name}" isExecutable="true"><startEvent id="start"/></process>
  <bpmndi:BPMNDiagram id="diagram">
    <bpmndi:BPMNPlane id="plane" bpmnElement="${key}">
      <bpmndi:BPMNShape id="start_di" bpmnElement="start">
        <dc:Bounds x="140" y="220" width="36" height="36"/>
      </bpmndi:BPMNShape>
    </bpmndi:BPMNPlane>
  </bpmndi:BPMNDiagram>
</definitions>`
  return { name: '', xml, companions: [] }
}
