<script setup lang="ts">
import { ChevronLeft, CircleCheck, Download, Minus, Plus, Redo2, Rocket, Scan, Undo2 } from 'lucide-vue-next'
import { computed, onBeforeUnmount, onMounted, ref, shallowRef, useTemplateRef, watch, watchEffect } from 'vue'
import { onBeforeRouteLeave, onBeforeRouteUpdate } from 'vue-router'
import { api, upload, type Schemas } from '@/api'
import { useAction, useAsync, useSettled } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import EmptyState from '@/shared/EmptyState.vue'
import ErrorNote from '@/shared/ErrorNote.vue'
import { toast, toastError } from '@/shared/feedback'
import { saveFile } from '@/shared/files'
import { language, t } from '@/shared/i18n'
import { may } from '@/shared/session'
import { Board } from './canvas/board'
import './canvas/canvas.css'
import { located, pin } from './canvas/findings'
import DeployDialog from './DeployDialog.vue'
import DeploymentPanel from './DeploymentPanel.vue'
import type { Draft } from './file/draft'
import { load, save } from './file/fidelity'
import type { Node } from './file/moddle'
import FindingList from './FindingList.vue'
import { declared } from './panels/part'
import PropertiesPanel from './panels/PropertiesPanel.vue'
import TrialPanel from './TrialPanel.vue'

const { draft } = defineProps<{ draft: Draft }>()
const [board, host] = [new Board(), useTemplateRef('host')]
const [isReady, lost, tab] = [ref(false), ref<string[]>([]), ref('properties')]
const [dialect, companions] = [ref(draft.dialect), shallowRef(draft.companions)]
const query = computed(() => ({ dialect: dialect.value, tenant: draft.tenant, category: draft.category }))

const open = useAction(async () => {
  board.modeler.attachTo(host.value!)
  lost.value = await load(board.modeler, draft.xml)
  // A panel may add a vendor's namespace, which must not change how the rest runs.
  if (!declared(board.modeler.getDefinitions(), 'vendor')) dialect.value ??= 'standard'
  board.fit()
  kept.value = board.edits.value
  isReady.value = true
})
onMounted(open.run)
const resizing = new ResizeObserver(() => board.canvas.resized())
onMounted(() => resizing.observe(host.value!))
onBeforeUnmount(() => (resizing.disconnect(), board.modeler.destroy()))
watch(language, () => board.modeler.get<{ fire(event: string): void }>('eventBus').fire('i18n.changed'))

const process = () => board.modeler.getDefinitions().rootElements?.find((root: Node) => root.$type === 'bpmn:Process')
const title = computed(() => (void board.edits.value, (isReady.value && process()?.name) || draft.name))
watchEffect(() => (document.title = `${title.value} · Agendum`))

async function currentFiles() {
  const name = draft.name.replace(/(?<!\.bpmn20)\.xml$/i, '.bpmn') || `${process()?.id ?? 'process'}.bpmn`
  return [new File([await save(board.modeler)], name), ...companions.value]
}

const settled = useSettled(board.edits, 400)
const files = useAsync(async () => (void [settled.value, companions.value], isReady.value ? currentFiles() : undefined))
const report = useAsync(async () => {
  const model = files.data?.[0]
  if (!model) return undefined
  const { diagnostics } = await api.post('/checks', { ...upload(files.data!), params: { query: query.value } })
  const xml = await model.text()
  return diagnostics.map((finding) => (finding.file === model.name ? located(board, xml, finding) : finding))
})
const findings = computed(() => report.data ?? [])
const tone = computed(() => (findings.value.some(({ severity }) => severity === 'error') ? 'bad' : 'warn'))
watch([findings, tab], (_, __, onCleanup) => tab.value !== 'trial' && onCleanup(pin(board, findings.value)))

/** The count of edits when it was last downloaded or deployed. */
const kept = ref(0)
const isChanged = computed(() => isReady.value && kept.value !== board.edits.value)
const mayLeave = () => !isChanged.value || window.confirm(t('modeller.leave'))
const holdOn = (event: Event) => isChanged.value && event.preventDefault()
onBeforeRouteLeave(mayLeave)
onBeforeRouteUpdate(mayLeave)
addEventListener('beforeunload', holdOn)
onBeforeUnmount(() => removeEventListener('beforeunload', holdOn))

const [deploying, deployed] = [shallowRef<File[]>(), shallowRef<Schemas['ProcessDefinition']>()]
const deploy = () => currentFiles().then((files) => (deploying.value = files), toastError)
const download = () =>
  currentFiles().then(([file]) => (saveFile(file!.name, file!), (kept.value = board.edits.value)), toastError)

function onDeployed({ definitions: [first], duplicate }: Schemas['Deployed']) {
  kept.value = board.edits.value
  deployed.value = first
  toast(t(duplicate ? 'modeller.deploy.same' : 'modeller.deploy.done', [first?.version]))
}

const zoom = (factor: number) => () => board.canvas.zoom(board.canvas.zoom() * factor)
const tools = computed(() => [
  {
    label: 'modeller.undo',
    icon: Undo2,
    use: () => board.commands.undo(),
    off: !board.edits.value || !board.commands.canUndo(),
  },
  { label: 'modeller.redo', icon: Redo2, use: () => board.commands.redo(), off: !board.commands.canRedo() },
  { label: 'shared.zoomOut', icon: Minus, use: zoom(0.8), wide: true },
  { label: 'shared.zoomFit', icon: Scan, use: () => board.fit() },
  { label: 'shared.zoomIn', icon: Plus, use: zoom(1.25), wide: true },
])
const show = (element: string) => (board.select(element), (tab.value = 'properties'))
</script>

<template>
  <div class="editor">
    <header class="row">
      <RouterLink to="/modeller" class="button quiet icon" :aria-label="t('modeller.title')"
        ><ChevronLeft
      /></RouterLink>
      <div class="title">
        <h1 class="clip">{{ title }}</h1>
        <span v-if="isChanged" class="badge warn">{{ t('modeller.changed') }}</span>
        <RouterLink
          v-else-if="deployed && may('operate')"
          class="badge good"
          :to="`/operations/processes/${deployed.id}`"
        >
          {{ t('modeller.deploy.done', [deployed.version]) }}
        </RouterLink>
      </div>
      <div class="tools">
        <button
          v-for="{ label, icon, use, off, wide } in tools"
          :key="label"
          type="button"
          class="button quiet icon"
          :class="{ 'wide-only': wide }"
          :title="t(label)"
          :aria-label="t(label)"
          :disabled="!isReady || off"
          @click="use"
        >
          <component :is="icon" />
        </button>
      </div>
      <button type="button" class="button" :disabled="!isReady" @click="download">
        <Download />{{ t('modeller.download') }}
      </button>
      <button type="button" class="button primary" :disabled="!isReady" @click="deploy">
        <Rocket />{{ t('modeller.deploy.title') }}
      </button>
    </header>
    <div ref="host" class="board" />
    <aside :aria-label="t('modeller.panel')">
      <div class="tabs">
        <button
          v-for="one in ['properties', 'findings', 'trial']"
          :key="one"
          type="button"
          :aria-pressed="tab === one"
          @click="tab = one"
        >
          {{ t(`modeller.${one}.title`) }}
          <span v-if="one === 'findings' && findings.length" class="badge" :class="tone">{{ findings.length }}</span>
        </button>
      </div>
      <div class="body">
        <ErrorNote :error="open.error ?? files.error" class="padded" />
        <div v-if="lost.length" class="note bad small padded" role="alert">
          <div>
            <strong>{{ t('modeller.lost') }}</strong>
            <p v-for="(message, at) in lost" :key="at">{{ message }}</p>
          </div>
        </div>
        <template v-if="isReady">
          <PropertiesPanel v-if="tab === 'properties'" :board :findings>
            <DeploymentPanel v-model:dialect="dialect" v-model:companions="companions" />
          </PropertiesPanel>
          <AsyncView v-else-if="tab === 'findings'" :state="report">
            <FindingList v-if="findings.length" class="padded" :findings :show />
            <EmptyState
              v-else
              :icon="CircleCheck"
              :title="t('modeller.findings.none')"
              :hint="t('modeller.findings.hint')"
            />
          </AsyncView>
          <TrialPanel v-else-if="files.data" class="padded" :board :files="files.data" :dialect />
        </template>
      </div>
    </aside>
    <DeployDialog v-if="deploying" :files="deploying" :query @deployed="onDeployed" @close="deploying = undefined" />
  </div>
</template>

<style scoped>
.editor {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 348px;
  height: 100%;
  background: var(--surface);
}
header {
  grid-column: 1 / -1;
  padding: 8px 16px 8px 8px;
  border-bottom: 1px solid var(--line);
}
.title {
  display: flex;
  flex: 1 1 200px;
  align-items: center;
  gap: 10px;
  min-width: 0;
}
h1 {
  font-size: 16px;
}
.tools {
  display: flex;
  margin-right: auto;
}
.board {
  min-height: 0;
  background: radial-gradient(var(--line) 1px, transparent 1px) 0 0 / 20px 20px var(--canvas);
}
aside {
  display: flex;
  flex-direction: column;
  min-height: 0;
  border-left: 1px solid var(--line);
}
.tabs {
  flex: none;
  padding: 0 16px;
}
.body {
  position: relative;
  overflow-y: auto;
}
.padded {
  margin: 16px;
}
@media (width >= 900px) {
  .body {
    --control: 32px;
    font-size: 13px;
  }
  .body :deep(.input) {
    padding-block: 4px;
  }
}
@media (width < 900px) {
  .editor {
    grid-template: auto 420px auto / minmax(0, 1fr);
    height: auto;
  }
  aside {
    border-top: 1px solid var(--line);
    border-left: 0;
  }
}
@media (width < 700px) {
  .tools .wide-only {
    display: none;
  }
}
</style>
