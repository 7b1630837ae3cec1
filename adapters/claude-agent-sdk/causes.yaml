version: 1
causes: []
