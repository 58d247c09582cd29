packages:
  - packages/*
allowBuilds:
  esbuild: false
confirmModulesPurge: false
