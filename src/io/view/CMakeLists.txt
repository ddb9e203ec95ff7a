target_sources(graze_io PRIVATE
  camera.cpp canvas.cpp caption.cpp flat.cpp font.cpp framing.cpp labels.cpp marks.cpp options.cpp sketch.cpp stage.cpp
  subject.cpp svg.cpp tracer.cpp trails.cpp view.cpp viewpoint.cpp)
