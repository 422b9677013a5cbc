# The papers that the report's summary and audit are about. Any other paper is audited apart.
papers: [sand-cat, sooty-tern, bpso, electric-fish]
