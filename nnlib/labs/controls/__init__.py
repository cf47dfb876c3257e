"""What the learner moves: sliders and menus, points on the picture, and Play."""
