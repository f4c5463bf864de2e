<script setup lang="ts">
import { Compass, Lock } from 'lucide-vue-next'
import EmptyState from '@/shared/EmptyState.vue'
import { t } from '@/shared/i18n'

defineProps<{ forbidden?: boolean }>()
</script>

<template>
  <EmptyState :icon="forbidden ? Lock : Compass" :title="t(forbidden ? 'shell.forbidden' : 'shell.noPage')">
    <RouterLink to="/">{{ t('shell.home') }}</RouterLink>
  </EmptyState>
</template>
