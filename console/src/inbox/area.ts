import { Inbox } from 'lucide-vue-next'
import type { Area } from '@/shell/areas'

export default {
  title: 'inbox.title',
  order: 1,
  right: 'participate',
  links: [{ to: '/inbox/to-do', label: 'inbox.toDo', icon: Inbox }],
  routes: [],
} satisfies Area
