import { PencilRuler } from 'lucide-vue-next'
import type { Area } from '@/shell/areas'

const editor = { component: () => import('./EditorPage.vue'), meta: { full: true } }

export default {
  title: 'modeller.section',
  order: 3,
  right: 'deploy',
  links: [{ to: '/modeller', label: 'modeller.title', icon: PencilRuler }],
  routes: [
    { path: '/modeller', component: () => import('./StartPage.vue') },
    { path: '/modeller/:source(new|file)', props: true, ...editor },
    { path: '/modeller/definitions/:definition', props: true, ...editor },
  ],
} satisfies Area
