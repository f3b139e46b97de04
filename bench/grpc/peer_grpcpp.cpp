// peer_grpcpp.cpp: /weir.Echo/Echo on gRPC's own C++ library, with raw bytes and one completion queue on one
// thread.
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/grpcpp.h>

namespace
{
constexpr int calls_awaited = 512;

struct Call {
    enum { accepted, read, finished } next = accepted;
    grpc::GenericServerContext context;
    grpc::GenericServerAsyncReaderWriter stream{&context};
    grpc::ByteBuffer message;
};
} // namespace

int main(int, char **argv)
{
    grpc::AsyncGenericService service;
    grpc::ServerBuilder builder;
    builder.AddListeningPort(std::string("127.0.0.1:") + argv[1], grpc::InsecureServerCredentials());
    builder.RegisterAsyncGenericService(&service);
    builder.AddChannelArgument(GRPC_ARG_MINIMAL_STACK, 1);
    builder.AddChannelArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0);
    auto queue = builder.AddCompletionQueue();
    auto server = builder.BuildAndStart();
    auto await_call = [&] {
        auto call = new Call;
        service.RequestCall(&call->context, &call->stream, queue.get(), queue.get(), call);
    };
    for (int i = 0; i < calls_awaited; i++)
        await_call();

    void *tag;
    for (bool ok; queue->Next(&tag, &ok);) {
        auto call = static_cast<Call *>(tag);
        if (!ok || call->next == Call::finished) {
            delete call;
        } else if (call->next == Call::accepted) {
            await_call();
            call->next = Call::read;
            call->stream.Read(&call->message, call);
        } else {
            call->next = Call::finished;
            call->stream.WriteAndFinish(call->message, {}, grpc::Status::OK, call);
        }
    }
}
