<script setup lang="ts">
import { CircleAlert, CircleCheck } from 'lucide-vue-next'
import { watch } from 'vue'
import { useRouter } from 'vue-router'
import { token } from '@/api'
import { useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import { question, toastError, toasts } from '@/shared/feedback'
import ModalDialog from '@/shared/ModalDialog.vue'
import { identify, me } from '@/shared/session'
import ConsoleFrame from './ConsoleFrame.vue'
import SignIn from './SignIn.vue'

// Asks again whenever the token changes, in this tab or another.
const identity = useAsync(async () => (void token.value, await identify(), true))
watch(me, () => (question.value = undefined))
useRouter().onError(toastError)
</script>

<template>
  <AsyncView :state="identity">
    <ConsoleFrame v-if="me" :key="me.account" />
    <SignIn v-else />
  </AsyncView>
  <ModalDialog
    v-if="question"
    :title="question.title"
    :verb="question.verb"
    :submit="question.act"
    danger
    @close="question = undefined"
  >
    <p v-if="question.text">{{ question.text }}</p>
  </ModalDialog>
  <div class="toasts" aria-live="polite">
    <p v-for="(toast, at) in toasts" :key="at" :class="toast.tone">
      <component :is="toast.tone === 'good' ? CircleCheck : CircleAlert" />{{ toast.text }}
    </p>
  </div>
</template>

<style scoped>
.toasts {
  position: fixed;
  inset: 16px 16px auto;
  z-index: 200;
  display: grid;
  justify-items: center;
  gap: 8px;
  pointer-events: none;
}
.toasts p {
  display: flex;
  align-items: center;
  gap: 8px;
  max-width: 560px;
  padding: 10px 16px;
  border-radius: 10px;
  background: var(--text);
  color: #fff;
  box-shadow: var(--shadow-high);
  animation: rise 0.16s ease-out;
}
.good svg {
  color: #6ee7a8;
}
.bad svg {
  color: #fda4a4;
}
</style>
