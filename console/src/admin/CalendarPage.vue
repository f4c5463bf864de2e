<script setup lang="ts">
import { reactive } from 'vue'
import { api } from '@/api'
import { useAction, useAsync } from '@/shared/async'
import AsyncView from '@/shared/AsyncView.vue'
import ErrorNote from '@/shared/ErrorNote.vue'
import { toast } from '@/shared/feedback'
import FormField from '@/shared/FormField.vue'
import { locale, t } from '@/shared/i18n'
import PageHeader from '@/shared/PageHeader.vue'
import { fromDraft, toDraft } from './calendar'
import SpanList from './SpanList.vue'

const ZONES = Intl.supportedValuesOf('timeZone')

const calendar = useAsync(async () => reactive(toDraft(await api.get('/calendar'))))
const saving = useAction(async () => {
  await api.put('/calendar', { body: fromDraft(calendar.data!) })
  toast(t('shared.saved'))
})

// 2024 began on a Monday.
const dayName = (day: number) => new Date(2024, 0, 1 + day).toLocaleDateString(locale.value, { weekday: 'long' })
</script>

<template>
  <form class="stack" @submit.prevent="saving.run()">
    <PageHeader :title="t('admin.calendar.title')" :subtitle="t('admin.calendar.about')">
      <button class="button primary" :disabled="!calendar.data" :aria-busy="saving.busy">{{ t('shared.save') }}</button>
    </PageHeader>
    <ErrorNote :error="saving.error" />
    <AsyncView v-slot="{ data }" :state="calendar">
      <section class="card">
        <header class="card-head">
          <h2>{{ t('admin.calendar.week') }}</h2>
        </header>
        <div class="card-body stack">
          <FormField
            v-slot="control"
            :label="t('admin.calendar.zone')"
            :hint="t('admin.calendar.zoneHint')"
            class="zone"
          >
            <input v-model.trim="data.zone" v-bind="control" class="input" list="zones" />
            <datalist id="zones"><option v-for="zone in ZONES" :key="zone" :value="zone" /></datalist>
          </FormField>
          <div class="stack tight">
            <div v-for="(spans, day) in data.week" :key="day" class="row day">
              <strong :class="{ muted: !spans.length }">{{ dayName(day) }}</strong>
              <SpanList v-model="data.week[day]!" type="time" :label="dayName(day)" />
            </div>
          </div>
        </div>
      </section>
      <section v-for="list in ['holidays', 'workdays'] as const" :key="list" class="card">
        <header class="card-head">
          <h2>{{ t(`admin.calendar.${list}`) }}</h2>
          <small class="muted">{{ t(`admin.calendar.${list}Hint`) }}</small>
        </header>
        <SpanList v-model="data[list]" type="date" :label="t(`admin.calendar.${list}`)" class="card-body" />
      </section>
    </AsyncView>
  </form>
</template>

<style scoped>
.zone {
  max-width: 320px;
}
.day > strong {
  width: 100px;
  font-weight: 500;
}
</style>
