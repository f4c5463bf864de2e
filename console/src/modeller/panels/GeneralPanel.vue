<script setup lang="ts">
import { t } from '@/shared/i18n'
import CheckEntry from './CheckEntry.vue'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'
import VendorEntry from './VendorEntry.vue'

const { part } = defineProps<{ part: Part }>()
const isOwn = () => part.node === part.element.businessObject

function checkId(id: string) {
  if (!/^[\p{L}_][\p{L}\p{N}_.-]*$/u.test(id)) return t('modeller.general.badId')
  if (id !== part.node.id && (part.board.find(id) || part.moddle.ids.assigned(id))) return t('modeller.general.takenId')
}

const setId = (id: string) =>
  isOwn() ? part.board.modeling.updateProperties(part.element, { id }) : part.update({ id })

const setName = (name: string) =>
  part.is('Process', 'Collaboration')
    ? part.update({ name: name || undefined })
    : part.board.modeling.updateLabel(part.element, name)

function setNotes(text: string) {
  const others = part.node.documentation?.slice(1) ?? []
  part.update({ documentation: text ? [part.make('Documentation', { text }), ...others] : others })
}
</script>

<template>
  <PanelSection :title="t(part.is('Process') ? 'modeller.general.process' : 'modeller.general.title')">
    <div :class="part.is('Process') ? 'stack tight' : 'pair'">
      <TextEntry :label="t('modeller.general.name')" :value="part.node.name ?? part.node.text" @set="setName" />
      <TextEntry
        :label="t(part.is('Process') ? 'modeller.general.key' : 'modeller.general.id')"
        :value="part.node.id"
        :check="checkId"
        code
        @set="setId"
      />
    </div>
    <TextEntry
      v-if="part.is('Process', 'Activity')"
      :label="t('modeller.general.notes')"
      :value="part.node.documentation?.[0]?.text"
      :rows="1"
      @set="setNotes"
    />
    <template v-if="part.is('Process')">
      <VendorEntry :part name="candidateStarterGroups" />
      <CheckEntry
        :label="t('modeller.general.executable')"
        :value="part.node.isExecutable ?? !part.isCamunda"
        @set="part.update({ isExecutable: $event })"
      />
    </template>
    <VendorEntry v-if="part.is('StartEvent')" :part name="initiator" example="applicant" />
  </PanelSection>
</template>
