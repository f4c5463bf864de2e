import { CalendarDays, KeyRound, Network, UserRound, UserRoundCheck, UsersRound, Webhook } from 'lucide-vue-next'
import type { Area } from '@/shell/areas'

const pages = [
  { name: 'users', icon: UserRound, component: () => import('./UsersPage.vue') },
  { name: 'departments', icon: Network, component: () => import('./DepartmentsPage.vue') },
  { name: 'groups', icon: UsersRound, component: () => import('./GroupsPage.vue') },
  { name: 'proxies', icon: UserRoundCheck, component: () => import('./ProxiesPage.vue') },
  { name: 'calendar', icon: CalendarDays, component: () => import('./CalendarPage.vue') },
  { name: 'accounts', icon: KeyRound, component: () => import('./AccountsPage.vue') },
  { name: 'webhooks', icon: Webhook, component: () => import('./WebhooksPage.vue') },
]

export default {
  title: 'admin.title',
  order: 9,
  right: 'administer',
  links: pages.map(({ name, icon }) => ({ to: `/admin/${name}`, label: `admin.${name}.title`, icon })),
  routes: [
    ...pages.map(({ name, component }) => ({ path: `/admin/${name}`, component })),
    { path: '/admin/accounts/:name', component: () => import('./AccountPage.vue'), props: true },
  ],
} satisfies Area
