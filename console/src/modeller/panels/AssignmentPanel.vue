<script setup lang="ts">
import { t } from '@/shared/i18n'
import PanelSection from './PanelSection.vue'
import type { Part } from './part'
import VendorEntry from './VendorEntry.vue'

defineProps<{ part: Part }>()
</script>

<template>
  <PanelSection :title="t('modeller.assignment.title')" :closed="Boolean(part.attribute('approvers', 'policy'))">
    <VendorEntry :part name="assignee" example="${applicant}" />
    <div class="pair">
      <VendorEntry :part name="candidateUsers" example="mei, bo" />
      <VendorEntry :part name="candidateGroups" example="finance" />
      <VendorEntry :part name="dueDate" example="P2D" />
      <VendorEntry :part name="priority" example="50" />
    </div>
  </PanelSection>
</template>
