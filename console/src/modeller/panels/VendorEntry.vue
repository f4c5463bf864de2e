<!-- One of the vendor's attributes, with the message of the same name. -->
<script setup lang="ts">
import { t } from '@/shared/i18n'
import type { Part } from './part'
import TextEntry from './TextEntry.vue'

defineProps<{ part: Part; name: string }>()
</script>

<template>
  <TextEntry
    :label="t(`modeller.attribute.${name}`)"
    :value="part.attribute(name)"
    code
    @set="part.setAttributes({ [name]: $event })"
  />
</template>
