<!-- A key of the policy, whose options are YAML. The first is the default, and is not written. -->
<script setup lang="ts">
import { t } from '@/shared/i18n'
import ChoiceEntry from './ChoiceEntry.vue'
import type { Part } from './part'

defineProps<{ part: Part; name: string; options: string[] }>()
</script>

<template>
  <ChoiceEntry
    :label="t(`modeller.policy.${name}.title`)"
    :value="part.attribute(name, 'policy')"
    :options="['', ...options]"
    :words="`modeller.policy.${name}`"
    @set="part.setAttributes({ [name]: $event }, 'policy')"
  />
</template>
