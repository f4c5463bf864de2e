<script setup lang="ts">
import { api, unlessMissing, type Schemas } from '@/api'
import { useAsync, usePages } from '@/shared/async'
import { formatTime } from '@/shared/format'
import { t } from '@/shared/i18n'
import InstanceBadge from '@/shared/InstanceBadge.vue'
import { processName } from '@/shared/names'
import PagedList from '@/shared/PagedList.vue'
import PersonTag from '@/shared/PersonTag.vue'
import { getDefinition, instancePage, processPage } from '../calls'

const { instance } = defineProps<{ instance: Schemas['Instance'] }>()
const definition = useAsync(() => getDefinition(instance.definition).catch(unlessMissing))
const called = usePages((after) =>
  api.get('/instances', { params: { query: { parent: instance.id, state: 'any', limit: 10, after } } }),
)
</script>

<template>
  <dl class="card card-body facts">
    <dt>{{ t('operations.process') }}</dt>
    <dd>
      <RouterLink :to="processPage(instance.definition)">
        {{ processName(instance) }}<template v-if="definition.data"> · v{{ definition.data.version }}</template>
      </RouterLink>
    </dd>
    <template v-for="key in ['business_key', 'serial'] as const" :key>
      <template v-if="instance[key]">
        <dt>{{ t(`operations.instances.by.${key}`) }}</dt>
        <dd>{{ instance[key] }}</dd>
      </template>
    </template>
    <template v-if="instance.starter">
      <dt>{{ t('operations.instances.by.starter') }}</dt>
      <dd><PersonTag :id="instance.starter" /></dd>
    </template>
    <dt>{{ t('operations.started') }}</dt>
    <dd>{{ formatTime(instance.started) }}</dd>
    <template v-if="instance.ended">
      <dt>{{ t('operations.ended') }}</dt>
      <dd>{{ formatTime(instance.ended) }}</dd>
    </template>
    <template v-if="instance.parent">
      <dt>{{ t('operations.calledBy') }}</dt>
      <dd>
        <RouterLink :to="instancePage(instance.parent)">#{{ instance.parent }}</RouterLink>
      </dd>
    </template>
  </dl>
  <section v-if="called.error || called.data?.length" class="card" :aria-label="t('operations.called')">
    <header class="card-head">
      <h2>{{ t('operations.called') }}</h2>
    </header>
    <PagedList v-slot="{ items }" :pages="called">
      <ul class="card-body stack tight">
        <li v-for="one in items" :key="one.id" class="row between">
          <RouterLink :to="instancePage(one.id)">{{ processName(one) }} #{{ one.id }}</RouterLink>
          <InstanceBadge :instance="one" />
        </li>
      </ul>
    </PagedList>
  </section>
</template>
