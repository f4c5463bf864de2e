<script setup lang="ts">
import type { Schemas } from '@/api'
import { personName, processName } from '@/shared/names'
import PersonAvatar from '@/shared/PersonAvatar.vue'
import TimeAgo from '@/shared/TimeAgo.vue'

defineProps<{ request: Schemas['Instance']; time: string; task?: string; heading?: string | null; unread?: boolean }>()
</script>

<template>
  <li>
    <RouterLink :to="{ path: `/requests/${request.id}`, query: { task } }" :class="{ unread }">
      <PersonAvatar
        :id="request.starter ?? request.process"
        :name="request.starter ? null : processName(request)"
        :size="36"
      />
      <span class="what">
        <strong class="clip">{{ request.name || heading || processName(request) }}</strong>
        <small class="clip muted">
          {{
            [
              request.starter && personName(request.starter),
              request.name && processName(request),
              request.serial ?? request.business_key,
            ]
              .filter(Boolean)
              .join(' · ')
          }}
        </small>
      </span>
      <span class="row state"><slot /></span>
      <TimeAgo :time class="small muted" />
    </RouterLink>
  </li>
</template>

<style scoped>
li:not(:first-child) {
  border-top: 1px solid var(--line);
}
a {
  display: grid;
  grid-template: 'who what state time' / auto minmax(0, 1fr) auto 104px;
  align-items: center;
  gap: 6px 14px;
  padding: 13px 18px;
  color: inherit;
  outline-offset: -2px;
}
li:last-child a {
  border-radius: 0 0 var(--radius-large) var(--radius-large);
}
a:hover {
  background: var(--canvas);
  text-decoration: none;
}
.unread {
  box-shadow: inset 3px 0 var(--accent);
}
.what {
  grid-area: what;
}
.state {
  grid-area: state;
  gap: 6px;
}
.state :deep(.badge) {
  white-space: normal;
}
time {
  grid-area: time;
  text-align: end;
}
@media (width < 700px) {
  a {
    grid-template: 'who what what' '. state time' / auto minmax(0, 1fr) auto;
    padding-inline: 14px;
  }
}
</style>
