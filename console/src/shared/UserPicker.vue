<!-- Picks people. Any id can be typed, since a host's own directory cannot be searched. -->
<script setup lang="ts">
import { api } from '@/api'
import { personName } from './names'
import PersonAvatar from './PersonAvatar.vue'
import TagPicker from './TagPicker.vue'

const chosen = defineModel<string[]>({ required: true })
const find = async (search: string) => (await api.get('/people', { params: { query: { search } } })).items
</script>

<template>
  <TagPicker v-slot="{ option }" v-model="chosen" :find :name-of="personName" free>
    <PersonAvatar :id="option.id" :name="option.name ?? option.id" :size="22" />
  </TagPicker>
</template>
