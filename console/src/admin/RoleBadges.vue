<script setup lang="ts">
import type { Schemas } from '@/api'
import { t } from '@/shared/i18n'

defineProps<{ account?: Schemas['Account'] }>()
</script>

<template>
  <span v-if="!account" class="muted">{{ t('admin.accounts.absent') }}</span>
  <span v-else-if="account.disabled" class="badge bad">{{ t('admin.accounts.disabled') }}</span>
  <span v-else class="row">
    <span v-for="role in account.roles" :key="role" class="badge" :class="{ info: role === 'admin' }">{{
      t(`account.role.${role}`)
    }}</span>
  </span>
</template>
