cmake_minimum_required(VERSION 3.22)
project(custom-scheme LANGUAGES CXX)

find_package(sam-translate 0.1 REQUIRED)

add_executable(custom-scheme main.cc)
target_link_libraries(custom-scheme PRIVATE sam::transform)
