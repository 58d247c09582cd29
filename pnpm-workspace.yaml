packages:
  - packages/*
allowBuilds:
  esbuild: false
confirmModulesPurge: false
# The packages then use the root's LangChain, so the tests load one copy of it.
autoInstallPeers: false
