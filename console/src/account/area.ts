import type { Area } from '@/shell/areas'

// The frame links to it from the user's name.
export default {
  title: 'shell.myAccount',
  order: 10,
  links: [],
  routes: [{ path: '/account', component: () => import('./AccountPage.vue') }],
} satisfies Area
