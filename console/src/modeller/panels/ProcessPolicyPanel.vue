<script setup lang="ts">
import { t } from '@/shared/i18n'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import PeopleList from './PeopleList.vue'
import { commaList, readList, readPolicy, writePolicy } from './policy'
import PolicyChoice from './PolicyChoice.vue'
import TextEntry from './TextEntry.vue'

defineProps<{ part: Part }>()
</script>

<template>
  <PanelSection :title="t('modeller.policy.title')">
    <TextEntry
      :label="t('modeller.policy.serial')"
      :value="readPolicy(part, 'serial')"
      example="LV{yyyyMMdd}-{000}"
      code
      @set="writePolicy(part, 'serial', $event)"
    />
    <PolicyChoice :part name="cancel" :options="['until-first-approval', 'never']" />
    <TextEntry
      :label="t('modeller.policy.material')"
      :hint="t('modeller.policy.materialHint')"
      :value="readList(part, 'material').join(', ')"
      example="amount"
      code
      @set="writePolicy(part, 'material', commaList($event))"
    />
    <PeopleList :part name="copyAtEnd" :label="t('modeller.policy.copy')" :add="t('modeller.policy.addCopyAtEnd')" />
  </PanelSection>
</template>
