schema: ../../schema.graphql
documents: src/*.ts
emitLegacyCommonJSImports: false
generates:
  src/gql/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      useTypeImports: true
      enumsAsTypes: true
      scalars:
        DateTime: string
        JSON: Record<string, string | number>
