find_path(STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)

target_sources(graze_io PRIVATE
  camera.cpp canvas.cpp caption.cpp flat.cpp font.cpp framing.cpp labels.cpp marks.cpp options.cpp png.cpp sketch.cpp stage.cpp
  subject.cpp svg.cpp tracer.cpp trails.cpp view.cpp viewpoint.cpp)
target_include_directories(graze_io SYSTEM PRIVATE ${STB_INCLUDE_DIR})
