import { createRouter, createWebHashHistory } from 'vue-router'
import { areas } from './areas'
import NoPage from './NoPage.vue'

const routes = areas.flatMap(({ routes, right }) =>
  routes.map((route) => ({ ...route, meta: { right, ...route.meta } })),
)

export const router = createRouter({
  history: createWebHashHistory(),
  routes: [...routes, { path: '/:unknown(.*)*', component: NoPage }],
  scrollBehavior: (to, from, saved) => saved ?? (to.path !== from.path && { top: 0 }),
})
