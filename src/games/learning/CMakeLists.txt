patience_library(. core)
# A fused multiply-add rounds differently, and the weights must not depend on the processor.
target_compile_options(learning PUBLIC -ffp-contract=off PRIVATE -fno-math-errno -fno-trapping-math)
patience_library(text COLD learning work)
