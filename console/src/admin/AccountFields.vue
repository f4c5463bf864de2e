<script setup lang="ts">
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import TagPicker from '@/shared/TagPicker.vue'
import { ROLES, type AccountDraft } from './accounts'
import { nothingToFind } from './directory'

const draft = defineModel<AccountDraft>({ required: true })
</script>

<template>
  <fieldset>
    <legend>{{ t('admin.accounts.roles') }}</legend>
    <div class="columns roles">
      <label v-for="role in ROLES" :key="role" class="check">
        <input v-model="draft.roles" type="checkbox" :value="role" />
        <span
          >{{ t(`account.role.${role}`) }}<small>{{ t(`admin.accounts.may.${role}`) }}</small></span
        >
      </label>
    </div>
  </fieldset>
  <div class="columns">
    <FormField
      v-slot="control"
      :label="t('account.newPassword')"
      :hint="t(draft.stored?.has_password ? 'admin.accounts.keepPassword' : 'admin.accounts.noPassword')"
    >
      <input v-model="draft.password" v-bind="control" class="input" type="password" autocomplete="new-password" />
    </FormField>
    <FormField v-slot="control" :label="t('admin.accounts.tenant')" :hint="t('admin.accounts.tenantHint')"
      ><input v-model.trim="draft.tenant" v-bind="control" class="input"
    /></FormField>
  </div>
  <FormField
    v-if="draft.roles.includes('worker')"
    v-slot="control"
    :label="t('admin.accounts.topics')"
    :hint="t('account.allIfEmpty')"
  >
    <TagPicker v-model="draft.topics" v-bind="control" :find="nothingToFind" free />
  </FormField>
  <label class="check"><input v-model="draft.disabled" type="checkbox" />{{ t('admin.accounts.disable') }}</label>
</template>

<style scoped>
.roles {
  gap: 10px 16px;
}
</style>
