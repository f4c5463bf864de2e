<!-- A table that never widens the page. Each column's cells come from the slot of its name. -->
<script lang="ts">
export interface Column {
  label?: string
  /** Only a screen reader gets the label. */
  unseen?: boolean
  /** Left out on a phone. */
  wide?: boolean
  /** Set against the far edge, as numbers are. */
  end?: boolean
  muted?: boolean
  width?: string
}
</script>

<script setup lang="ts" generic="T extends object">
defineProps<{ rows: T[]; columns: Record<string, Column>; isMarked?: (row: T) => boolean }>()
defineSlots<{
  /** Stands for the first column's label. */
  corner?(): unknown
  [column: string]: ((slot: { row: T }) => unknown) | undefined
}>()

const layoutOf = ({ wide, end }: Column) => ({ 'wide-only': wide, end })
</script>

<template>
  <div class="scroll">
    <table class="table">
      <thead>
        <tr>
          <th
            v-for="(column, name, at) in columns"
            :key="name"
            :class="layoutOf(column)"
            :style="{ width: column.width }"
          >
            <slot v-if="at === 0 && $slots.corner" name="corner" />
            <span v-else :class="{ unseen: column.unseen }">{{ column.label }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, at) in rows" :key="'id' in row ? String(row.id) : at" :class="{ marked: isMarked?.(row) }">
          <td v-for="(column, name) in columns" :key="name" :class="{ ...layoutOf(column), muted: column.muted }">
            <slot :name :row />
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.marked {
  background: var(--accent-soft);
}
</style>
