<template>
  <span class="brand"><img src="@/assets/logo.svg" alt="" width="26" height="26" />Agendum</span>
</template>

<style scoped>
.brand {
  display: inline-flex;
  align-items: center;
  gap: 9px;
  color: var(--text);
  font-size: 17px;
  font-weight: 650;
  letter-spacing: -0.02em;
}
</style>
