#include "render/gi/faces.h"

#include "generated/render_shaders.h"
#include "render/voxels/params.h"

namespace gloam::render {

static_assert(lit_faces_per_group == faces_per_group && covered_faces_per_group == faces_per_group,
              "all are dispatched by the faces' queue");

FaceLight::FaceLight(const FrameContext& frame, const Voxels& voxels, const Covering& covering)
    : frame_(&frame), voxels_(&voxels), covering_(&covering),
      samples_(frame.graph.growing_buffer<FaceSamples>("face samples", voxels.faces->faces.count)),
      bounced_(frame.graph.buffer<uint>("bounced light", voxels.faces->faces.count)),
      cells_(frame.graph.buffer<CellLight>(
          "light grid",
          frame.scene.light_count > 0 ? voxels.record.cascade_count * light_cells_per_cascade * lights_per_cell : 0)) {}

void FaceLight::sample(const Lighting& lighting, uint phase, uint relinks) const {
    if (cells_.count > 0) {
        const uvec3 cells =
            uvec3(cascade_width, cascade_height, cascade_width * voxels_->record.cascade_count) / uint{light_cell_side};
        graph::Pass& pass = frame_->graph.add_pass("GI light grid");
        pass.dispatch(shaders::pick_lights,
                      PickLightsParams{voxels_->read(pass), lighting.clusters.read(pass), pass.write(cells_), phase},
                      cells);
    }
    const Faces& faces = *voxels_->faces;
    graph::Pass& pass = frame_->graph.add_pass("GI inject");
    pass.dispatch(lighting.probes ? shaders::sample_faces_probes : shaders::sample_faces,
                  SampleFacesParams{.lighting = lighting.read_world(*frame_, pass),
                                    .cells = pass.read(cells_),
                                    .faces = pass.write(faces.faces),
                                    .samples = pass.write(samples_.handle),
                                    .queue = pass.read(faces.queue),
                                    .capacity = static_cast<uint>(faces.faces.count),
                                    .phase = phase,
                                    .relinks = relinks},
                  faces.queue);
    for (const FrameExtension& extension : frame_->scene.extensions) {
        if (!extension.is_pass()) {
            run_module(extension, lighting, phase);
        }
    }
}

void FaceLight::run_module(const FrameExtension& module, const Lighting& lighting, uint phase) const {
    const Faces& faces = *voxels_->faces;
    graph::Pass& pass = frame_->graph.add_pass("GI modules");
    pass.dispatch(module.program->only_shader(),
                  RunModuleParams{.voxels = voxels_->read(pass),
                                  .sky = lighting.read_world(*frame_, pass).sky,
                                  .scene = frame_->scene.record,
                                  .faces = pass.read(faces.faces),
                                  .samples = pass.write(samples_.handle),
                                  .queue = pass.read(faces.queue),
                                  .capacity = static_cast<uint>(faces.faces.count),
                                  .phase = phase,
                                  .material = module.material},
                  faces.queue);
}

void FaceLight::bounce(const std::optional<Probes>& probes) const {
    const Faces& faces = *voxels_->faces;
    if (!covers_ && !covering_->layers.empty()) {
        covers_.emplace(frame_->graph, *voxels_);
        for (const auto& lay : covering_->layers) {
            lay(*covers_);
        }
    }
    for (const gpu::Shader* shader : {probes ? &shaders::bounce_probes : &shaders::bounce,
                                      covers_ ? &shaders::bounce_glow_covered : &shaders::bounce_glow}) {
        graph::Pass& pass = frame_->graph.add_pass("GI bounce");
        pass.dispatch(*shader,
                      BounceParams{.voxels = voxels_->read(pass),
                                   .volume = probes ? probes->read(pass) : ProbeVolume{},
                                   .samples = pass.read(samples_.handle),
                                   .queue = pass.read(faces.queue),
                                   .bounced = pass.write(bounced_),
                                   .glows = pass.write(faces.glows),
                                   .covers = covers_ ? pass.read(covers_->buffer()) : READS(FaceCover){},
                                   .capacity = static_cast<uint>(faces.faces.count)},
                      faces.queue);
    }
}

} // namespace gloam::render
