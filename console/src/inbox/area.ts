import { CheckCheck, CirclePlus, Inbox, Mails, Send } from 'lucide-vue-next'
import type { Area } from '@/shell/areas'
import { toDoCount, unreadCount } from './counts'

const tasks = () => import('./lists/TaskList.vue')

export default {
  title: 'inbox.title',
  order: 1,
  right: 'participate',
  links: [
    { to: '/inbox/to-do', label: 'inbox.toDo', tab: 'inbox.toDo', icon: Inbox, badge: () => toDoCount.value },
    { to: '/inbox/done', label: 'inbox.done', tab: 'inbox.done', icon: CheckCheck },
    { to: '/start', label: 'inbox.start', tab: 'inbox.tab.start', icon: CirclePlus },
    { to: '/inbox/started', label: 'inbox.started', tab: 'inbox.tab.started', icon: Send },
    {
      to: '/inbox/copies',
      label: 'inbox.copies',
      tab: 'inbox.tab.copies',
      icon: Mails,
      badge: () => unreadCount.value,
    },
  ],
  routes: [
    { path: '/inbox', redirect: '/inbox/to-do' },
    { path: '/inbox/to-do', component: tasks },
    { path: '/inbox/done', component: tasks, props: { done: true } },
    { path: '/inbox/started', component: () => import('./lists/StartedList.vue') },
    { path: '/inbox/copies', component: () => import('./lists/CopyList.vue') },
    { path: '/start', component: () => import('./start/ProcessCatalogue.vue') },
    { path: '/start/:process', component: () => import('./start/StartPage.vue'), props: true },
    { path: '/requests/:id', component: () => import('./request/RequestPage.vue'), props: true },
  ],
} satisfies Area
