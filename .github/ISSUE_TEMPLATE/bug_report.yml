name: Bug report
description: Something moves, collides or fails as it should not.
labels: [bug]
body:
  - type: textarea
    id: what
    attributes:
      label: What happens
      description: What you did, what you expected and what you saw. Give any error's whole message.
    validations:
      required: true
  - type: textarea
    id: scene
    attributes:
      label: Scene file
      description: >-
        Attach the world as it is shortly before things go wrong, and say how many steps later they do. Save it with
        `rigid::io::save_scene(world, "bug.json")`, or with Ctrl+S in the testbed. `./dev run bug.json` shows whether
        the fault comes along. If it does not, or it is in the arcade world or the build, give a short program instead.
    validations:
      required: true
  - type: textarea
    id: diagnosis
    attributes:
      label: What world.diagnose() and world.validate() say
      render: text
  - type: input
    id: version
    attributes:
      label: rigid's version or commit
    validations:
      required: true
  - type: input
    id: platform
    attributes:
      label: Platform, compiler and flags
      placeholder: Linux on x86-64, g++ 12, Release, -ffast-math
    validations:
      required: true
