// Each folder with an `area.ts` is a part of the console, with its own pages and section of the navigation.

import type { Component } from 'vue'
import type { RouteRecordRaw } from 'vue-router'
import type { Right } from '@/shared/session'

export interface Area {
  /** The message that heads its section. */
  title: string
  /** Its place among the sections. */
  order: number
  /** What it takes to see it. */
  right?: Right
  links: Link[]
  routes: RouteRecordRaw[]
}

export interface Link {
  to: string
  /** A message. */
  label: string
  icon: Component
  /** A count to show beside it. */
  badge?: () => string | undefined
  /** Its shorter message, if it belongs in the tab bar of a phone. */
  tab?: string
}

declare module 'vue-router' {
  interface RouteMeta {
    right?: Right
    /** The page fills the window, with no margins. */
    full?: boolean
  }
}

const found = import.meta.glob<Area>('../*/area.ts', { eager: true, import: 'default' })
export const areas = Object.values(found).sort((left, right) => left.order - right.order)
