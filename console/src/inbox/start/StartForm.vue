<script setup lang="ts">
import { Flag } from 'lucide-vue-next'
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { api, Problem, type Schemas } from '@/api'
import { useAction, useAsync, useSettled } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import ErrorNote from '@/shared/ErrorNote.vue'
import { toast, toastError } from '@/shared/feedback'
import FormField from '@/shared/FormField.vue'
import { t } from '@/shared/i18n'
import PersonAvatar from '@/shared/PersonAvatar.vue'
import { me, myId } from '@/shared/session'
import ApproverChoices from '../form/ApproverChoices.vue'
import { attachAll } from '../form/attachments'
import { newRequestKey, useDraft } from '../form/draft'
import DraftForm from '../form/DraftForm.vue'
import FilePicker from '../form/FilePicker.vue'
import RouteSteps from '../RouteSteps.vue'

const { definition, form } = defineProps<{ definition: Schemas['ProcessDefinition']; form: Schemas['Form'] }>()
const [router, draft, header] = [useRouter(), useDraft(form), newRequestKey()]
const departments = me.value?.user?.departments ?? []
const [name, department, chosen, files] = [ref(''), ref(departments[0]), ref({}), ref<File[]>([])]

function request() {
  const { form: fields, variables } = draft.data()
  return {
    definition: definition.id,
    department: departments.length > 1 ? department.value : undefined,
    form: fields,
    variables: { ...variables, ...chosen.value },
    with_task: definition.dialect === 'jpdl',
  }
}

/** The form refuses a draft that lacks something, so what there is goes as variables. */
const sketch = useSettled(() => ({
  ...request(),
  form: undefined,
  variables: { ...draft.asVariables(), ...chosen.value },
}))
const route = useAsync(async () => {
  const { items } = await api.post('/previews', { body: sketch.value }).catch((error) => {
    if (error instanceof Problem && error.details.status === 422) return { items: undefined }
    throw error
  })
  return { steps: form.purpose === 'apply' ? items?.slice(1) : items }
})

const sending = useAction(async () => {
  const body = { ...request(), name: name.value || undefined, submit: form.purpose === 'apply' }
  const { instance } = await api.post('/instances', { params: { header }, body })
  await attachAll(instance, files.value).then(() => toast(t('inbox.submitted')), toastError)
  await router.push(`/requests/${instance}`)
})
</script>

<template>
  <form class="split" @submit.prevent="sending.run()">
    <section class="card">
      <div class="card-body stack">
        <FormField v-slot="control" :label="t('inbox.form.title')" :hint="t('inbox.form.titleHint')">
          <input v-model.trim="name" v-bind="control" class="input" maxlength="200" />
        </FormField>
        <FormField v-if="departments.length > 1" v-slot="control" :label="t('inbox.form.department')">
          <select v-model="department" v-bind="control" class="input">
            <option v-for="id in departments" :key="id">{{ id }}</option>
          </select>
        </FormField>
        <DraftForm :draft :form-key="form.key" />
        <ApproverChoices v-model="chosen" :route="route.data?.steps" :asked="draft.fields" />
        <FilePicker v-model="files" />
        <ErrorNote :error="sending.error" />
      </div>
      <footer class="card-foot">
        <button class="button primary" :aria-busy="sending.busy">{{ t('inbox.do.submit') }}</button>
      </footer>
    </section>
    <section class="card">
      <header class="card-head">
        <h2>{{ t('inbox.route.title') }}</h2>
      </header>
      <AsyncView v-slot="{ data: { steps } }" :state="route">
        <ol v-if="steps" class="timeline card-body" :aria-label="t('inbox.route.title')" aria-live="polite">
          <li>
            <PersonAvatar :id="myId" :size="28" /><strong class="end">{{ t('inbox.route.you') }}</strong>
          </li>
          <RouteSteps :steps />
          <li v-if="steps.at(-1)?.prospect !== 'undetermined'">
            <span class="marker good"><Flag /></span><strong class="end">{{ t('inbox.route.end') }}</strong>
          </li>
        </ol>
        <p v-else class="card-body muted">{{ t('inbox.route.undetermined') }}</p>
      </AsyncView>
    </section>
  </form>
</template>

<style scoped>
.end {
  padding-top: 3px;
}
</style>
