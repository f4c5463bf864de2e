<!-- A form in a modal dialogue, open for as long as it is mounted. It closes once `submit` has succeeded. -->
<script setup lang="ts">
import { X } from 'lucide-vue-next'
import { onMounted, useId, useTemplateRef } from 'vue'
import { useAction } from './async'
import ErrorNote from './ErrorNote.vue'
import { t } from './i18n'

const { submit } = defineProps<{
  title: string
  submit?: () => Promise<unknown>
  /** The label of the button that submits. */
  verb?: string
  danger?: boolean
  disabled?: boolean
  wide?: boolean
}>()
const emit = defineEmits<{ close: [] }>()
const [dialog, heading] = [useTemplateRef('dialog'), useId()]
const close = () => dialog.value?.close()
const action = useAction(async () => (await submit?.(), close()))

onMounted(() => {
  dialog.value!.showModal()
  dialog
    .value!.querySelector<HTMLElement>('.content :is(input, select, textarea):enabled, footer > :last-child')
    ?.focus()
})
</script>

<template>
  <dialog ref="dialog" :class="{ wide }" :aria-labelledby="heading" @close="emit('close')">
    <form @submit.prevent.stop="action.run()">
      <header>
        <h2 :id="heading" class="grow">{{ title }}</h2>
        <button type="button" class="button quiet icon" :aria-label="t('shared.close')" @click="close"><X /></button>
      </header>
      <div class="content stack">
        <slot />
      </div>
      <ErrorNote :error="action.error" class="failure" />
      <footer>
        <span class="grow"><slot name="footer" /></span>
        <button type="button" class="button" @click="close">{{ t(submit ? 'shared.cancel' : 'shared.done') }}</button>
        <button v-if="submit" class="button primary" :class="{ danger }" :disabled :aria-busy="action.busy">
          {{ verb ?? t('shared.save') }}
        </button>
      </footer>
    </form>
  </dialog>
</template>

<style scoped>
dialog {
  width: 500px;
  max-width: calc(100vw - 32px);
  max-height: none;
  padding: 0;
  border: 0;
  border-radius: 14px;
  color: inherit;
  box-shadow: var(--shadow-high);
  animation: rise 0.16s ease-out;
}
dialog.wide {
  width: 760px;
}
dialog::backdrop {
  background: var(--veil);
}
form {
  display: flex;
  flex-direction: column;
  max-height: 90dvh;
}
header,
footer {
  display: flex;
  align-items: center;
  gap: 8px;
}
header {
  padding: 16px 14px 6px 22px;
}
h2 {
  font-size: 17px;
}
.content {
  padding: 10px 22px 22px;
  overflow-y: auto;
}
.failure {
  margin: 0 22px 16px;
}
footer {
  padding: 14px 22px;
  border-top: 1px solid var(--line);
  background: var(--canvas);
}
@media (width < 600px) {
  dialog,
  dialog.wide {
    width: 100%;
    max-width: none;
    margin-bottom: 0;
    border-radius: 16px 16px 0 0;
  }
}
</style>
