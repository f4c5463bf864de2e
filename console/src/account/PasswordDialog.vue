<script setup lang="ts">
import { reactive, ref } from 'vue'
import { api } from '@/api'
import { toast } from '@/shared/feedback'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import ModalDialog from '@/shared/ModalDialog.vue'
import { myId, signIn } from '@/shared/session'

const [body, repeated] = [reactive({ current: '', new: '' }), ref('')]

async function submit() {
  if (repeated.value !== body.new) throw new Error(t('account.passwordsDiffer'))
  await api.put('/me/password', { body })
  // The change has ended this session too.
  await signIn(myId.value, body.new)
  toast(t('account.passwordChanged'))
}
</script>

<template>
  <ModalDialog :title="t('account.changePassword')" :submit>
    <FormField v-slot="control" :label="t('account.currentPassword')" required>
      <input v-model="body.current" v-bind="control" class="input" type="password" autocomplete="current-password" />
    </FormField>
    <FormField v-slot="control" :label="t('account.newPassword')" :hint="t('account.passwordHint')" required>
      <input v-model="body.new" v-bind="control" class="input" type="password" autocomplete="new-password" />
    </FormField>
    <FormField v-slot="control" :label="t('account.repeatPassword')" required>
      <input v-model="repeated" v-bind="control" class="input" type="password" autocomplete="new-password" />
    </FormField>
  </ModalDialog>
</template>
