import { Activity, Clock, Layers, TriangleAlert, Workflow } from 'lucide-vue-next'
import type { Area } from '@/shell/areas'

export default {
  title: 'operations.title',
  order: 2,
  right: 'operate',
  links: [
    { to: '/operations/processes', label: 'operations.processes.title', icon: Workflow },
    { to: '/operations/instances', label: 'operations.instances.title', icon: Activity },
    { to: '/operations/incidents', label: 'operations.incidents.title', icon: TriangleAlert },
    { to: '/operations/jobs', label: 'operations.jobs.title', icon: Clock },
    { to: '/operations/batches', label: 'operations.batches.title', icon: Layers },
  ],
  routes: [
    { path: '/operations', redirect: '/operations/processes' },
    { path: '/operations/processes', component: () => import('./ProcessList.vue') },
    { path: '/operations/processes/:id', component: () => import('./ProcessPage.vue'), props: true },
    { path: '/operations/processes/:id/migrate', component: () => import('./MigrationPage.vue'), props: true },
    { path: '/operations/instances', component: () => import('./InstanceList.vue') },
    { path: '/operations/instances/:id', component: () => import('./instance/InstancePage.vue'), props: true },
    { path: '/operations/incidents', component: () => import('./IncidentList.vue') },
    { path: '/operations/jobs', component: () => import('./JobList.vue') },
    { path: '/operations/batches', component: () => import('./BatchList.vue') },
    { path: '/operations/batches/:id', component: () => import('./BatchPage.vue'), props: true },
  ],
} satisfies Area
